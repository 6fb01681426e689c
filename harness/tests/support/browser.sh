# shellcheck shell=bash
# Drives headless Chromium or Firefox through WebDriver, with real clicks and key presses. After e2e.sh.

# webdriver METHOD PATH [JSON]: prints the answer's value, or fails with its error.
webdriver() {
    curl -sS --noproxy '*' --max-time 120 -X "$1" -H 'Content-Type: application/json' \
        --data-binary "${3:-{\}}" "$DRIVER$2" |
        jq -cr '.value | if type == "object" and has("error") then error(.message) else . end'
}

# Chromium refuses to start as root with its sandbox on.
chromium_options() {
    jq -n --argjson uid "$(id -u)" --arg downloads "$DOWNLOADS" '{
        "goog:loggingPrefs": {browser: "ALL"},
        "goog:chromeOptions": {
            prefs: {"download.default_directory": $downloads,
                "profile.default_content_setting_values.automatic_downloads": 1},
            args: ((if $uid == 0 then ["--no-sandbox"] else [] end) + [
                "--headless", "--disable-gpu", "--disable-dev-shm-usage", "--window-size=1360,900",
                "--disable-background-networking", "--disable-component-update",
                "--host-resolver-rules=MAP * ~NOTFOUND"])}}'
}

# geckodriver would let all files share one store, which a user's Firefox does not.
firefox_options() {
    jq -n --arg binary "$(command -v firefox-esr || command -v firefox)" --arg downloads "$DOWNLOADS" '{
        "moz:firefoxOptions": {binary: $binary, args: ["-headless", "-width", "1360", "-height", "900"],
            prefs: {"browser.download.folderList": 2, "browser.download.dir": $downloads,
                "browser.download.alwaysOpenPanel": false, "network.dns.disabled": true,
                "security.fileuri.strict_origin_policy": true}}}'
}

# browser_start chromium|firefox
browser_start() {
    local port='' session driver=chromedriver
    BROWSER=$1
    BROWSER_HOME=$(mktemp -d)
    DOWNLOADS=$BROWSER_HOME/downloads
    mkdir "$DOWNLOADS"
    [ "$BROWSER" = chromium ] || driver=geckodriver
    HOME=$BROWSER_HOME TMPDIR=$BROWSER_HOME "$driver" --port=0 >"$BROWSER_HOME/log" 2>&1 &
    DRIVER_PID=$!
    trap browser_stop EXIT
    until [ -n "$port" ]; do
        kill -0 "$DRIVER_PID" || fail "$driver did not start: $(cat "$BROWSER_HOME/log")"
        sleep 0.1
        port=$(sed -n 's/.*\(started successfully on port \|Listening on 127.0.0.1:\)\([0-9]*\).*/\2/p' "$BROWSER_HOME/log")
    done
    DRIVER=http://127.0.0.1:$port
    session=$(webdriver POST /session "{\"capabilities\": {\"alwaysMatch\": $("${BROWSER}_options")}}") ||
        fail "$BROWSER did not start"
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

# fill SELECTOR TEXT: types over what is there.
fill() {
    click "$1"
    evaluate 'document.activeElement.select()' >/dev/null
    press Backspace "$2"
}

# download SELECTOR FOLDER: clicks it, and moves the file that comes into that folder.
download() {
    click "$1"
    eventually has_downloaded
    mv "$DOWNLOADS"/*.csv "$2"
}

has_downloaded() {
    [ -n "$(find "$DOWNLOADS" -name '*.csv' -size +0)" ] && [ -z "$(find "$DOWNLOADS" -type f ! -name '*.csv')" ]
}

# tab NAME: turns to that tab, which is opened the first time.
tab() {
    [ -e "$BROWSER_HOME/tab-$1" ] ||
        webdriver POST /window/new '{"type": "tab"}' | jq '{handle}' >"$BROWSER_HOME/tab-$1"
    webdriver POST /window "$(cat "$BROWSER_HOME/tab-$1")" >/dev/null
}

# press KEY...: each is Tab, Enter, Escape, Backspace, Home, End or an arrow such as Up, or else text to type.
press() {
    webdriver POST /actions "$(jq -n '
        {Tab: "\ue004", Enter: "\ue007", Escape: "\ue00c", Up: "\ue013", Down: "\ue015",
            Left: "\ue012", Right: "\ue014", Home: "\ue011", End: "\ue010", Backspace: "\ue003"} as $codes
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
    if [ "$BROWSER" = firefox ]; then
        webdriver POST /window/rect "{\"width\": $1, \"height\": $(($2 + $(evaluate 'outerHeight - innerHeight')))}" >/dev/null
        return
    fi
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
    if [ "$BROWSER" = firefox ]; then
        expect_no_text "$BROWSER_HOME/log" 'JavaScript error: file:'
        return
    fi
    expect_equal "$(webdriver POST /se/log '{"type": "browser"}')" '[]'
}
