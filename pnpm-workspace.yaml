packages:
  - packages/*
onlyBuiltDependencies:
  - better-sqlite3
ignoredBuiltDependencies:
  - "@parcel/watcher"
  - esbuild
  - unrs-resolver
