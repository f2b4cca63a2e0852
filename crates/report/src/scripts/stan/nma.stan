// Network meta-analysis of arm data under consistency, with the models of the NICE DSU Technical Support
// Documents 2 and 3. The data choose the likelihood, the effects, any regression and the priors.
//
// Arms are listed study by study, each study's baseline arm first. Treatment 1 is the reference.
functions {
  // A normal prior centred on 0. An SD of 0 stands for a flat prior.
  real vague_lpdf(vector value, real sd) {
    return sd > 0 ? normal_lpdf(value | 0, sd) : 0;
  }

  // The prior of an SD, up to a constant. The last two are for log(sd^2), and so have a Jacobian.
  real spread_lpdf(real sd, int family, real location, real scale) {
    if (family == 1) return 0; // uniform, within the parameter's bounds
    if (family == 2) return normal_lpdf(sd | 0, scale);
    if (family == 3) return cauchy_lpdf(sd | 0, scale);
    if (family == 4) return normal_lpdf(2 * log(sd) | location, scale) - log(sd);
    return student_t_lpdf(2 * log(sd) | 5, location, scale) - log(sd);
  }

  // Each treatment's slope, which is 0 for the reference. Exchangeable slopes are sampled as their average,
  // and their deviations in units that suit any sigma: the smaller, roughly, of sigma and slope_se.
  vector slopes(int nt, vector level, vector sigma, vector own, real slope_se) {
    vector[nt - 1] beta = rep_vector(sum(level), nt - 1);
    if (size(sigma) > 0) {
      beta += sigma[1] * slope_se / hypot(sigma[1], slope_se) * (own - mean(own));
    } else if (size(own) > 0) {
      beta = own;
    }
    return append_row(0, beta);
  }

  // Each arm's effect against its study's baseline, with any regression on the centred covariate x.
  // Random effects have SD tau and correlate at 1/2, so each is built given the sum of those before it.
  vector effects(array[] int na, array[] int t, vector d_free, vector tau, vector deviation,
                 vector beta, vector x) {
    vector[size(d_free) + 1] d = append_row(0, d_free);
    vector[size(t)] delta = zeros_vector(size(t));
    int base = 1;
    for (i in 1:size(na)) {
      real before = 0;
      for (k in 2:na[i]) {
        int a = base + k - 1;
        delta[a] = d[t[a]] - d[t[base]];
        if (size(x) > 0) delta[a] += (beta[t[a]] - beta[t[base]]) * x[i];
        if (size(tau) > 0) {
          real w = before / (k - 1) + tau[1] * sqrt(k / (2.0 * (k - 1))) * deviation[a - i];
          delta[a] += w;
          before += w;
        }
      }
      base += na[i];
    }
    return delta;
  }

  // The lowest (side 1) or highest (side 2) baselines that keep all of a study's linear predictors within
  // range. Where none does, a sliver is left, in which the likelihood is zero.
  vector limits(int side, vector range, array[] int na, vector delta) {
    vector[size(na)] limit = rep_vector(range[side], size(na));
    if (is_inf(range[side])) return limit;
    int base = 1;
    for (i in 1:size(na)) {
      vector[na[i]] own = segment(delta, base, na[i]);
      real lowest = range[1] - min(own);
      limit[i] = side == 1 ? lowest : fmax(range[2] - max(own), lowest + 1e-9);
      base += na[i];
    }
    return limit;
  }

  // The log likelihood of counts, less that of a perfect fit, given the logs of their probabilities.
  real multinomial_gain(array[] int r, vector log_p) {
    real gain = 0;
    for (j in 1:size(r)) {
      if (r[j] > 0) gain += r[j] * (log_p[j] - log(1.0 * r[j] / sum(r)));
    }
    return gain;
  }

  // The same for one arm's ordered counts. The chance of category c or better is Phi(theta - z[c - 1]).
  real ordered_gain(array[] int counts, real theta, vector z) {
    int ncat = size(counts);
    array[ncat] int r = zeros_int_array(ncat);
    vector[ncat] log_p = zeros_vector(ncat);
    real above = 0;
    for (j in 1:ncat) {
      int c = ncat + 1 - j;
      if (counts[c] >= 0) {
        real reach = c == 1 ? 1 : Phi(theta - z[c - 1]);
        r[c] = counts[c];
        if (r[c] > 0) log_p[c] = log(reach - above);
        above = reach;
      }
    }
    return multinomial_gain(r, log_p);
  }

  // The residual deviance of all arms, which is -2 times their log likelihood, plus a constant.
  real deviance(int likelihood, vector theta, vector z, array[] int r, array[] int n, vector time,
                vector E, vector y, vector se, vector unit, array[,] int counts) {
    if (likelihood == 6) return dot_self((y - theta .* unit) ./ se);
    real gain = 0;
    for (a in 1:size(theta)) {
      real eta = theta[a];
      if (likelihood == 7) {
        gain += ordered_gain(counts[a], eta, z);
      } else if (likelihood == 5) {
        gain += r[a] * (eta + log(E[a]) + 1) - exp(eta) * E[a] - lmultiply(r[a], r[a]);
      } else {
        vector[2] log_p; // of an event, and of none
        if (likelihood == 1) {
          log_p = [log_inv_logit(eta), log1m_inv_logit(eta)]';
        } else if (likelihood == 2) {
          if (eta > 0) return positive_infinity();
          log_p = [eta, log1m_exp(eta)]';
        } else if (likelihood == 3) {
          if (eta < 0 || eta > 1) return positive_infinity();
          log_p = [log(eta), log1m(eta)]';
        } else {
          log_p[1] = r[a] > 0 ? log1m_exp(-time[a] * exp(eta)) : 0;
          log_p[2] = -time[a] * exp(eta);
        }
        gain += multinomial_gain({r[a], n[a] - r[a]}, log_p);
      }
    }
    return -2 * gain;
  }
}
data {
  // Binomial with link 1 logit, 2 log, 3 identity or 4 cloglog; 5 Poisson; 6 normal; 7 ordered probit.
  int<lower=1, upper=7> likelihood;
  int<lower=0, upper=1> is_random;
  int<lower=2> nt; // treatments
  int<lower=1> ns; // studies
  array[ns] int<lower=2> na; // arms in each study
  array[sum(na)] int<lower=1, upper=nt> t;

  // Each arm's data. Those that the likelihood does not use are empty.
  array[likelihood <= 5 ? sum(na) : 0] int<lower=0> r; // events
  array[likelihood <= 4 ? sum(na) : 0] int<lower=1> n; // people
  vector[likelihood == 4 ? sum(na) : 0] time; // follow-up
  vector[likelihood == 5 ? sum(na) : 0] E; // exposure
  vector[likelihood == 6 ? sum(na) : 0] y; // means
  vector[size(y)] se;
  vector[size(y)] unit; // 1, or for an SMD the study's pooled SD divided by Hedges' J
  int<lower=0> ncat;
  // From the worst category to the best. -1 marks one that is merged into the category before it.
  array[likelihood == 7 ? sum(na) : 0, ncat] int<lower=-1> counts;

  int<lower=0, upper=3> interaction; // 0 no regression, 1 shared, 2 exchangeable, 3 unrelated
  int<lower=0, upper=1> on_baseline; // whether the covariate is the modelled baseline, and not x
  vector[interaction > 0 && !on_baseline ? ns : 0] x;
  real center;
  real<lower=0> slope_se; // a rough standard error of a slope, which bears on speed and not on the posterior

  real<lower=0> baseline_sd;
  real<lower=0> effect_sd;
  real<lower=0> coefficient_sd;
  // 1 uniform up to tau_scale, 2 half-normal, 3 half-Cauchy; log(tau^2) is 4 normal or 5 t on 5 df.
  int<lower=1, upper=5> tau_prior;
  real tau_location;
  real<lower=0> tau_scale;

  real benefit_sign; // 1 if higher is better, -1 if lower is
  real margin;
}
transformed data {
  int arms = sum(na);
  real widest = tau_prior == 1 ? tau_scale : positive_infinity();
  vector[size(x)] centred = x - center;
  // The linear predictors that keep a risk between 0 and 1. The posterior is zero outside them.
  // As bounds on the baselines they are never crossed, which suits the sampler better than rejection.
  vector[2] range = [negative_infinity(), positive_infinity()]';
  if (likelihood == 2 && !on_baseline) range[2] = 0;
  if (likelihood == 3 && !on_baseline) range = [0, 1]';
}
parameters {
  vector[nt - 1] d_free;
  vector<lower=0, upper=widest>[is_random] tau_free;
  vector[is_random ? arms - ns : 0] deviation; // the random effects, standardised
  vector[interaction == 1 || interaction == 2] level; // the average slope
  vector<lower=0, upper=widest>[interaction == 2] sigma_free;
  vector[interaction >= 2 ? nt - 1 : 0] beta_free;
  vector<lower=0, upper=5>[max(ncat - 2, 0)] gap; // between cut points
  vector<lower=limits(1, range, na, effects(na, t, d_free, tau_free, deviation,
                                            slopes(nt, level, sigma_free, beta_free, slope_se), centred)),
         upper=limits(2, range, na, effects(na, t, d_free, tau_free, deviation,
                                            slopes(nt, level, sigma_free, beta_free, slope_se), centred))
        >[ns] mu; // the baselines
}
transformed parameters {
  vector[nt] beta = slopes(nt, level, sigma_free, beta_free, slope_se);
  real sigma = sum(sigma_free); // the SD of exchangeable slopes
  real B = sum(level); // the shared slope, or the mean of the distribution of exchangeable ones
  if (interaction == 2) B -= sigma * mean(beta_free);
  vector[max(ncat - 1, 1)] z = cumulative_sum(append_row(0, gap)); // the cut points
  real totresdev;
  {
    vector[arms] theta = effects(na, t, d_free, tau_free, deviation, beta, centred);
    int base = 1;
    for (i in 1:ns) {
      for (a in base:(base + na[i] - 1)) {
        theta[a] += mu[i];
        if (on_baseline) theta[a] += (beta[t[a]] - beta[t[base]]) * (mu[i] - center);
      }
      base += na[i];
    }
    totresdev = deviance(likelihood, theta, z, r, n, time, E, y, se, unit, counts);
  }
}
model {
  target += -totresdev / 2;
  mu ~ vague(baseline_sd);
  d_free ~ vague(effect_sd);
  deviation ~ std_normal();
  if (interaction == 3) {
    beta_free ~ vague(coefficient_sd);
  } else if (interaction > 0) {
    target += vague_lpdf([B]' | coefficient_sd);
  }
  if (interaction == 2) {
    target += normal_lpdf(beta[2:] | B, sigma);
    target += (nt - 1) * log(sigma) + (nt - 2) * log(slope_se / hypot(sigma, slope_se)); // the Jacobian
  }
  for (spread in append_row(tau_free, sigma_free)) {
    target += spread_lpdf(spread | tau_prior, tau_location, tau_scale);
  }
}
generated quantities {
  vector[nt] d = append_row(0, d_free); // each treatment minus the reference
  real tau = sum(tau_free);
  vector[nt] upsilon; // its mean is the probability of beating the reference by more than the margin
  vector[nt] sucra; // its mean is the SUCRA
  for (k in 1:nt) {
    upsilon[k] = benefit_sign * d[k] > margin;
    sucra[k] = rank(benefit_sign * d, k) / (nt - 1.0);
  }
}
