packages:
  - apps/*
  - packages/*
  - tooling/*
  - examples

# Effect's cli, sql and process modules are marked unstable, so all of Effect moves as one exact version.
catalog:
  '@effect/platform-node': 4.2.3
  '@effect/sql-pg': 4.2.3
  '@effect/sql-sqlite-node': 4.2.3
  effect: 4.2.3
  zod: 4.6.7

verifyDepsBeforeRun: install
preferSymlinkedExecutables: true
# pdfjs-dist is here only for its character maps.
ignoredOptionalDependencies:
  - "@napi-rs/canvas"
ignoredBuiltDependencies:
  - "@swc/core"
  - esbuild
