# shellcheck shell=bash
# Drives headless Chromium through ChromeDriver, with real clicks and key presses. After e2e.sh.

# webdriver METHOD PATH [JSON]: prints the answer's value, or fails with its error.
webdriver() {
    curl -sS --noproxy '*' --max-time 120 -X "$1" --data-binary "${3:-{\}}" "$DRIVER$2" |
        jq -cr '.value | if type == "object" and has("error") then error(.message) else . end'
}

browser_start() {
    local port='' session
    BROWSER_HOME=$(mktemp -d)
    TMPDIR=$BROWSER_HOME chromedriver --port=0 >"$BROWSER_HOME/log" 2>&1 &
    DRIVER_PID=$!
    trap browser_stop EXIT
    until [ -n "$port" ]; do
        kill -0 "$DRIVER_PID" || fail "chromedriver did not start: $(cat "$BROWSER_HOME/log")"
        sleep 0.1
        port=$(sed -n 's/.*started successfully on port \([0-9]*\).*/\1/p' "$BROWSER_HOME/log")
    done
    DRIVER=http://127.0.0.1:$port
    # Chromium refuses to start as root with its sandbox on.
    session=$(webdriver POST /session "$(jq -n --argjson uid "$(id -u)" '{capabilities: {alwaysMatch: {
        "goog:loggingPrefs": {browser: "ALL"},
        "goog:chromeOptions": {args: ((if $uid == 0 then ["--no-sandbox"] else [] end) + [
            "--headless", "--disable-gpu", "--disable-dev-shm-usage", "--window-size=1360,900",
            "--disable-background-networking", "--disable-component-update",
            "--host-resolver-rules=MAP * ~NOTFOUND"])}}}}')") || fail "Chromium did not start"
    DRIVER=$DRIVER/session/$(jq -r .sessionId <<<"$session")
}

browser_stop() {
    webdriver DELETE '' >/dev/null
    kill "$DRIVER_PID"
    wait "$DRIVER_PID"
    rm -rf "$BROWSER_HOME"
}

# visit FILE, with any #fragment.
visit() {
    webdriver POST /url "$(jq -n --arg url "file://$PWD/$1" '{url: $url}')" >/dev/null
}

# evaluate EXPRESSION, once the page has handled the events so far. texts(SELECTOR) is at hand.
evaluate() {
    webdriver POST /execute/async "$(jq -n --arg expression "$1" '{args: [], script: "
        const texts = (selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent);
        requestAnimationFrame(() => setTimeout(() => {
            try { arguments[0](\($expression)); } catch (error) { arguments[0](String(error)); }
        }));"}')"
}

# expect_page EXPRESSION VALUE
expect_page() {
    local value
    value=$(evaluate "$1")
    [ "$value" = "$2" ] || fail "$1 is '$value', not '$2'"
}

# click SELECTOR
click() {
    local element
    element=$(webdriver POST /element "$(jq -n --arg css "$1" '{using: "css selector", value: $css}')")
    webdriver POST "/element/$(jq -r '.[]' <<<"$element")/click" >/dev/null
}

# press KEY...: each is Tab, Enter, Escape, Home, End or an arrow such as Up, or else text to type.
press() {
    webdriver POST /actions "$(jq -n '
        {Tab: "\ue004", Enter: "\ue007", Escape: "\ue00c", Up: "\ue013", Down: "\ue015",
            Left: "\ue012", Right: "\ue014", Home: "\ue011", End: "\ue010"} as $codes
        | {actions: [{type: "key", id: "keys", actions: [$ARGS.positional[] | ($codes[.] // .)
            | split("")[] | {type: ("keyDown", "keyUp"), value: .}]}]}' --args "$@")" >/dev/null
}

# browser back|refresh
browser() {
    webdriver POST "/$1" >/dev/null
}

# devtools METHOD JSON
devtools() {
    webdriver POST /goog/cdp/execute "$(jq -n --arg cmd "$1" --argjson params "$2" '{cmd: $cmd, params: $params}')"
}

# set_screen WIDTH HEIGHT [MEDIA]
set_screen() {
    devtools Emulation.setDeviceMetricsOverride \
        "{\"width\": $1, \"height\": $2, \"deviceScaleFactor\": 1, \"mobile\": false}" >/dev/null
    devtools Emulation.setEmulatedMedia "{\"media\": \"${3:-screen}\"}" >/dev/null
}

# prefer_theme light|dark, as the system's setting would.
prefer_theme() {
    devtools Emulation.setEmulatedMedia \
        "{\"features\": [{\"name\": \"prefers-color-scheme\", \"value\": \"$1\"}]}" >/dev/null
}

# A script's error, or a request that the page's policy refused, would be here.
expect_quiet_console() {
    expect_equal "$(webdriver POST /se/log '{"type": "browser"}')" '[]'
}
