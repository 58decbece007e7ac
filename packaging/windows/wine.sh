# A throw-away Windows for packaging/test-windows: Wine, with a screen of its own, all inside $work.
# shellcheck shell=bash disable=SC2154 # That script sets $work and $language.

# eventually WHAT COMMAND... gives up after $PATIENCE seconds.
eventually() {
    local what=$1 deadline=$((SECONDS + ${PATIENCE:-180}))
    shift
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "FAILED: waited in vain for $what"
        sleep 0.2
    done
}

start_screen() {
    Xvfb -displayfd 3 -screen 0 1366x768x24 -noreset -nolisten tcp 3>"$work/display" &>>"$work/log" &
    screen=$!
    eventually 'the screen' test -s "$work/display"
    DISPLAY=:$(<"$work/display")
    export DISPLAY
    openbox --sm-disable --startup "touch '$work/managed'" &>>"$work/log" &
    eventually 'the window manager' test -e "$work/managed"
}

start_wine() {
    # Wine links Documents to the home folder, and would add to the real desktop's menus.
    mkdir "$work/home" "$work/locales"
    localedef -i "$language" -f UTF-8 "$work/locales/$language.UTF-8"
    cat >"$work/environment" <<END
export HOME=${work@Q}/home WINEPREFIX=${work@Q}/prefix LOCPATH=${work@Q}/locales LC_ALL=$language.UTF-8
export WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
export SLINT_DEFAULT_FONT='Z:/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf'
export SLINT_FONT_PATH='Z:/usr/share/fonts/truetype/wqy'
unset WAYLAND_DISPLAY XDG_CONFIG_HOME XDG_DATA_HOME
END
    # shellcheck source=/dev/null
    source "$work/environment" 2>/dev/null
    start_screen
    mkdir "$WINEPREFIX"
    has_wine=true
    DISPLAY='' wine wineboot --init &>>"$work/log"
    for setting in UseXRandR UseXVidMode; do
        DISPLAY='' wine reg add 'HKCU\Software\Wine\X11 Driver' /v $setting /d N /f &>>"$work/log"
    done
    local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [ -e "$library" ] || x86_64-w64-mingw32-gcc -shared -o "$library" packaging/windows/wine-stand-in.c
    # What has started so far has no screen.
    wineserver --kill || true
    wineserver --wait
    # The server opens every file, and must find a read-only folder so even if it is the superuser's.
    local humbly=()
    [ "$(id -u)" != 0 ] || humbly=(setpriv --bounding-set=-dac_override --inh-caps=-dac_override)
    "${humbly[@]}" wineserver --persistent
    wine wineboot &>>"$work/log"
}

# The server ends only the programs of this prefix, and the window manager goes with the screen.
stop_wine() {
    [ -z "${has_wine-}" ] || { wineserver --kill && wineserver --wait; } || true
    [ -z "${screen-}" ] || kill "$screen"
    wait
}

# Windows looks for file types among the user's and the machine's. Wine looks only among the machine's.
share_file_type() {
    for key in "$@"; do
        wine reg copy "HKCU\\Software\\Classes\\$key" "HKLM\\Software\\Classes\\$key" /s /f &>>"$work/log"
    done
}

# value_of KEY [NAME] prints a value in the registry, if it is there.
value_of() {
    local which=(/ve)
    [ $# = 1 ] || which=(/v "$2")
    wine reg query "$1" "${which[@]}" | tr -d '\r' | LC_ALL=C sed -n 's/.* REG_SZ *//p'
}

has_key() {
    wine reg query "$@" &>/dev/null
}

# windows_of PROGRAM
windows_of() {
    xdotool search --onlyvisible --class "^$1\$"
}

has_windows() {
    [ "$(windows_of "$1" | wc -l)" = "$2" ]
}

is_closed() {
    ! wine tasklist | grep -ai "^$1"
}

# screenshot NAME, once the screen has stood still for a moment, if it does.
screenshot() {
    local before after=
    for _ in {1..10}; do
        before=$after
        after=$(import -window root -depth 8 rgb:- | cksum)
        [ "$after" != "$before" ] || break
        sleep 0.5
    done
    import -window root "$work/$1.png"
}
