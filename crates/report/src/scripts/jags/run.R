# Fits the model in JAGS and prints the results. Run in this folder with: Rscript run.R [ITERATIONS]
library(rjags)

iterations <- as.integer(c(commandArgs(trailingOnly = TRUE), 20000)[1]) # per chain, after burn-in
key <- read.csv("parameters.csv", col.names = c("node", "meaning"), encoding = "UTF-8")
inits <- lapply(Sys.glob("inits*.R"), read.jagsdata)

model <- jags.model("model.txt", read.jagsdata("data.R"), inits, n.chains = length(inits), n.adapt = 1000)
update(model, 4000)
draws <- coda.samples(model, unique(sub("\\[.*", "", key$node)), iterations, thin = 2)
draws <- draws[, key$node, drop = FALSE]

pooled <- as.matrix(draws)
results <- cbind(
  mean = colMeans(pooled),
  sd = apply(pooled, 2, sd),
  t(apply(pooled, 2, quantile, c(0.025, 0.5, 0.975)))
)
# coda takes draws in very small units for constants, so its diagnostics get them standardised.
standard <- mcmc.list(lapply(draws, function(chain) {
  mcmc(scale(as.matrix(chain), results[, "mean"], ifelse(results[, "sd"] > 0, results[, "sd"], 1)))
}))
rhat <- gelman.diag(standard, autoburnin = FALSE, multivariate = FALSE)$psrf[, 1]
ess <- effectiveSize(standard)

options(width = 200)
print(data.frame(
  formatC(results, digits = 4, format = "g"),
  ESS = round(ess), Rhat = round(rhat, 3), meaning = key$meaning, check.names = FALSE
), right = FALSE)

is_parameter <- !grepl("^(upsilon|sucra)", key$node)
if (any(is_parameter & (rhat > 1.01 | ess < 400), na.rm = TRUE)) {
  cat("\nThe chains have not mixed well. Try: Rscript run.R", format(10 * iterations, scientific = FALSE), "\n")
}
