# Summarises the CSV of calibration.sh. The model is the geomean under static weights, which is what
# tuning minimises, and the total under profiled weights, which is the whole run's modelled cost.

# Ties share their mean rank.
function rank(values, count, at,    i, below, equal) {
    for (i = 1; i <= count; i++) {
        below += values[i] < values[at]
        equal += values[i] == values[at]
    }
    return below + (equal + 1) / 2
}

# Spearman's correlation between two columns of a group, over the rows whose model is at most `cap`.
function correlation(group, first, second, cap,    i, count, x, y, dx, dy, xx, xy, yy) {
    for (i = 1; i <= size[group]; i++) {
        if (cell[group, i, "model"] <= cap) {
            x[++count] = cell[group, i, first]
            y[count] = cell[group, i, second]
        }
    }
    for (i = 1; i <= count; i++) {
        dx = rank(x, count, i) - (count + 1) / 2
        dy = rank(y, count, i) - (count + 1) / 2
        xx += dx * dx
        xy += dx * dy
        yy += dy * dy
    }
    return xx * yy > 0 ? xy / sqrt(xx * yy) : 0
}

# The least model score that `share` of the group's rows do not exceed.
function quantile(group, share,    i, j, within, least) {
    least = -1
    for (i = 1; i <= size[group]; i++) {
        within = 0
        for (j = 1; j <= size[group]; j++)
            within += cell[group, j, "model"] <= cell[group, i, "model"]
        if (within >= share * size[group] && (least < 0 || cell[group, i, "model"] < least))
            least = cell[group, i, "model"]
    }
    return least
}

function show(name, way, figures, divisor,    i) {
    printf "%-10s %-9s", name, way
    for (i = 1; i <= 5; i++)
        printf " %12.2f", figures[way, name, i] / divisor
    print ""
}

BEGIN { FS = "," }

NR > 1 {
    way = $2
    group = way SUBSEP $1
    if (!(way in is_way))
        ways[is_way[way] = ++way_count] = way
    if (!($1 in is_workload))
        workloads[is_workload[$1] = ++workload_count] = $1
    row = ++size[group]
    cell[group, row, "model"] = ($2 == "static" ? $4 : $5) + 0
    cell[group, row, "instructions"] = $6 + 0
    cell[group, row, "time"] = $7 + 0
}

END {
    print "Rank correlation of PerfScore with real cost; \"best\" is the half that it ranks first."
    printf "%-10s %-9s %12s %12s %12s %12s %12s\n", "workload", "weights", "instructions",
        "time", "best: instr.", "best: time", "instr.~time"
    for (w = 1; w <= way_count; w++) {
        for (n = 1; n <= workload_count; n++) {
            group = ways[w] SUBSEP workloads[n]
            figures[group, 1] = correlation(group, "model", "instructions", quantile(group, 1))
            figures[group, 2] = correlation(group, "model", "time", quantile(group, 1))
            figures[group, 3] = correlation(group, "model", "instructions", quantile(group, 0.5))
            figures[group, 4] = correlation(group, "model", "time", quantile(group, 0.5))
            figures[group, 5] = correlation(group, "instructions", "time", quantile(group, 1))
            for (i = 1; i <= 5; i++)
                figures[ways[w], "mean", i] += figures[group, i]
            show(workloads[n], ways[w], figures, 1)
        }
        show("mean", ways[w], figures, workload_count)
    }
}
