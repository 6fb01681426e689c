# shellcheck shell=sh disable=SC2034
# What the scripts in this folder know of the assignment.
source_name=2048.c
compiler=gcc
flags=''
tolerance=0
