#!/bin/sh
# Solves row.toml, a state for each line. Before each answer it runs its first argument as code.
while read -r state; do
  eval "${1:-}"
  moves='' move=0
  for face in $state; do
    move=$((move + 1))
    case $face in
      1) moves="$moves $move $move" ;;
      2) moves="$moves $move" ;;
    esac
  done
  echo "$moves"
done
