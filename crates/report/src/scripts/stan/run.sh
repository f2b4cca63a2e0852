#!/bin/sh
# Compiles the model, samples and prints a summary. Run with: sh run.sh [DRAWS]
set -eu
cd "$(dirname "$0")"
: "${CMDSTAN:?Set CMDSTAN to the folder that holds CmdStan}"

make -C "$CMDSTAN" "$PWD/nma"
for chain in 1 2 3 4; do
  ./nma sample num_warmup=1000 num_samples="${1:-2500}" adapt delta=0.9 \
    data file=data.json init="inits$chain.json" id="$chain" random seed=1 \
    output file="draws$chain.csv" sig_figs=12 refresh=0 >"chain$chain.log"
done
"$CMDSTAN/bin/diagnose" draws[1-4].csv
# The first column of parameters.csv names what to show.
sed -n '2,$s/\([^,]*\),.*/--include_param=\1/p' parameters.csv |
  xargs "$CMDSTAN/bin/stansummary" draws[1-4].csv --percentiles=2.5,50,97.5 --sig_figs=4
cat parameters.csv
