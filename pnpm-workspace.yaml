packages:
  - packages/*
  - apps/*

allowBuilds:
  esbuild: true
  node: true

# Lets `pnpm demo` and `pnpm test` work straight after a clone.
verifyDepsBeforeRun: install
