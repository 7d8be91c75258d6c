#!/usr/bin/env bash
# Usage: fetch-source.sh PACKAGE FOLDER
# Unpacks a Debian source package without Debian's patches, from the system's own mirrors. Their
# index is kept beside FOLDER, so this needs no root and changes nothing in the system.
set -euo pipefail

package=$1
folder=$(realpath -m "$2")
state=$(dirname "$folder")/.apt
mkdir -p "$state"/{lists/partial,parts}
apt=(apt-get -qq -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts="$state/parts"
    -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state" -o APT::Sandbox::User="$(id -un)")

# Parallel jobs share the index.
exec 9>"$state/lock"
flock 9
if [[ ! -e $state/updated ]]; then
    # shellcheck disable=SC2016 # These are apt's own placeholders.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Created-By: Packages' \
        'Label: Debian' 'Component: main' | sort -u >"$state/sources.list"
    if [[ ! -s $state/sources.list ]]; then
        echo "error: apt knows no Debian mirror; run apt-get update, or unpack $package in $folder" >&2
        exit 1
    fi
    "${apt[@]}" --error-on=any update
    touch "$state/updated"
fi

download=$(mktemp -d "$state/download-XXXXXX")
trap 'rm -rf "$download"' EXIT
(cd "$download" && "${apt[@]}" source --download-only --only-source "$package" >/dev/null)
dpkg-source -q --no-check --no-copy --skip-patches --extract "$download"/*.dsc "$download/source"
mv "$download/source" "$folder"
