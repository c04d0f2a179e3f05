# Sourced by the tests that are scripts.

passed=0 failed=0
check() {
    if "${@:2}"; then echo "ok: $1"; passed=$((passed + 1)); else echo "FAILED: $1"; failed=$((failed + 1)); fi
}

# A window of this name comes to show more than a few flat colours.
is_drawn() {
    local window colours=0
    for _ in $(seq 90); do
        sleep 1
        window=$(xdotool search --onlyvisible --name "$1" | head -1) &&
            colours=$(import -window "$window" png:- | identify -format %k -) || colours=0
        [ "$colours" -le 200 ] || break
    done
    [ -z "${SHOTS:-}" ] || import -window root "$SHOTS/$((passed + failed)).png"
    [ "$colours" -gt 200 ]
}

conclude() {
    echo "$passed passed, $failed failed"
    [ $failed = 0 ]
}
