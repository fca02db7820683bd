#!/usr/bin/env bash
# docs                       compile the manual's C snippets, check its links, and build the API reference
source scripts/common.sh

need gcc libc6-dev python3 doxygen git
git ls-files -z --cached --others --exclude-standard '*.md' | xargs -0 python3 tests/docs/check_docs.py
mkdir -p build/reference
doxygen docs/Doxyfile
echo "The API reference is in $PWD/build/reference/html/files.html"
