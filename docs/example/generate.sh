#!/bin/sh
# Prints one random input. The seed is the last argument.
state=$1

# Sets $number to a value below $1. Unlike $RANDOM, this is the same in every shell.
draw() {
    state=$(((state * 1103515245 + 12345) % 2147483648))
    number=$((state / 65536 % $1))
}

draw 5
for line in $(seq 0 "$number"); do
    printf 'site%d' "$line"
    draw 12
    for _ in $(seq 0 "$number"); do
        draw 2000
        printf ',%d.%d' $((number / 10 - 50)) $((number % 10))
    done
    echo
done
