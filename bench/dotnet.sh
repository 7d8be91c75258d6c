#!/usr/bin/env bash
# The published experiment on .NET code: how near the default ordering comes to RyuJIT on each target,
# then one night over them all, with its verdicts, its matrix, and the published winners beside ours.
# FOLDER has a corpus for each target. OUT gets the configs, a new database and the report.
# usage: dotnet.sh PROGRAM FOLDER OUT [BUDGET]
set -euo pipefail
export LC_ALL=C

program=$1
folder=$(realpath "$2")
out=$3
budget=${4:-}
mkdir -p "$out"
rm -f "$out"/night.db{,-wal,-shm}

# The corpus has RyuJIT's scores, and the table has ours in the same order.
print_ratios() {
    "$program" score "$1" --csv "$out/default.csv" >/dev/null
    awk 'NR == FNR && $1 == "method" {
            spills[++methods] = $NF == "reference_spills"
            sub(/.* reference=/, "")
            reference[methods] = $1
        }
        NR > FNR && FNR > 1 {
            count = split($0, fields, ",")
            ratio = fields[count - 1] / reference[FNR - 1]
            band = (ratio >= 0.9) + (ratio >= 0.97) + (ratio > 1 - 1e-9) + (ratio > 1 + 1e-9)
            band += (ratio > 1.03) + (ratio > 1.1)
            all[band]++
            spilling[band] += spills[FNR - 1]
        }
        END {
            split("<0.90 0.90-0.97 0.97-1 1 1-1.03 1.03-1.10 >1.10", names)
            printf "\n%-10s %8s %9s\n", "ratio", "methods", "spilling"
            for (band = 0; band < 7; band++)
                printf "%-10s %8d %9d\n", names[band + 1], all[band], spilling[band]
        }' <(cat "$1"/*.lir) "$out/default.csv"
    rm "$out/default.csv"
}

targets=()
configs=()
for target in linux-x64 windows-x64 windows-x86 linux-arm64 windows-arm64 linux-arm; do
    if [[ ! -d $folder/$target ]]; then
        echo "Left out: $target has no corpus; DOTNET_LISTINGS names a folder of listings."
        continue
    fi
    targets+=("$target")
    configs+=("$out/$target.yaml")
    printf 'target: %s\ncorpora: ["%s"]\n' "$target" "$folder/$target" >"$out/$target.yaml"
done

for target in "${targets[@]}"; do
    printf '\n== %s beside RyuJIT\n' "$target"
    "$program" compare "$folder/$target"
    print_ratios "$folder/$target"
done

printf '\n== The night\n'
env time --format 'night: %e s, %U s of them in the program, %M KB' \
    "$program" nightly "${configs[@]}" --db "$out/night.db" -o "$out/site" ${budget:+--budget "$budget"}

printf '\n== Held-out geometric means: tuned on a row, scored on a column\n'
tr -d '"\r' <"$out/site/cross.csv" | awk -F, -v targets="${targets[*]}" '
    { mean[$1, $2] = $(NF - 1) }
    END {
        count = split(targets, names, " ")
        printf "%14s", ""
        for (column = 1; column <= count; column++) printf "%14s", names[column]
        for (row = 1; row <= count; row++) {
            printf "\n%-14s", names[row]
            for (column = 1; column <= count; column++) printf "%14.5f", mean[names[row], names[column]]
        }
        print ""
    }'

for target in "${targets[@]}"; do
    printf '\n== %s: both winners on the sealed methods, then our ordering and the published ones\n' "$target"
    for answer in best extended; do
        "$program" confirm "$out/$target.yaml" "$answer" --db "$out/night.db" || (($? == 1))
    done
    winner=$(tr -d '"' <"$out/site/cross.csv" | awk -F, -v target="$target" '$1 == target { print $3; exit }')
    "$program" score "$folder/$target" --ordering "$winner" --published
done
