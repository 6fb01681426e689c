# Usage: awk -v tolerance=N -v ignore_case=[yes] -f same-tokens.awk EXPECTED ACTUAL
# Succeeds if the two differ only in white space, and in numbers within the tolerance.

function is_number(token) {
    return token ~ /^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$/
}

function size(number) {
    return number < 0 ? -number : number
}

function same(wanted, got) {
    if (wanted "" == got "")
        return 1
    # Two whole numbers are counts, not measurements.
    if (tolerance == 0 || !is_number(wanted) || !is_number(got) || (wanted got) !~ /[.eE]/)
        return 0
    return size(wanted - got) <= tolerance * (1 + 1e-9) * (size(wanted + 0) > 1 ? size(wanted + 0) : 1)
}

{
    if (ignore_case)
        $0 = tolower($0)
    gsub(/[\r\f\v]/, " ")
    # A colon is a token of its own, so that a prompt needs no space after it.
    gsub(/:/, " : ")
    # A number may stand within a word, as in "x=1.5,".
    if (tolerance > 0)
        gsub(/[-+]?[0-9]*\.?[0-9]+([eE][-+]?[0-9]+)?/, " & ")
    for (i = 1; i <= NF; i++) {
        if (FILENAME == ARGV[1])
            expected[++expected_count] = $i
        else if (++actual_count > expected_count || !same(expected[actual_count], $i))
            differs = 1
    }
}

END {
    exit (differs || actual_count != expected_count)
}
