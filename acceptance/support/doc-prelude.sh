# Sourced before a page's commands. It gives them a `charade` whose servers run in the background.
set -euo pipefail

server=
stop_server() {
  [ -z "$server" ] || { kill "$server" && wait "$server"; }
  server=
}
trap 'stop_server' EXIT

charade() {
  case " $* " in
    *" --stdio "*) node "$CHARADE_MAIN" "$@" </dev/null ;;
    " serve "* | " mcp --http "*)
      stop_server
      : >server.log
      node "$CHARADE_MAIN" "$@" >server.log 2>&1 &
      server=$!
      until grep -q 'http://127.0.0.1' server.log; do
        kill -0 "$server" || { cat server.log >&2; exit 1; }
        sleep 0.05
      done
      ;;
    *) node "$CHARADE_MAIN" "$@" ;;
  esac
}

# `npm start -- ...` is `charade ...` once it is set up, and `npm test` is what runs this.
npm() {
  case "$1" in
    start) shift 2 && charade "$@" ;;
    test) ;;
    *) return 1 ;;
  esac
}
