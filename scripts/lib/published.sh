# shellcheck shell=bash
# Source this file. Installs published packages outside the checkout, running none of their scripts.

# Usage: install_published npm|pypi PACKAGE FOLDER
# Installs the newest release, links its programs as FOLDER/bin, and prints its version.
install_published() {
  local registry=$1 package=$2 folder=$3
  mkdir -p "$folder"
  case $registry in
    npm)
      npm install --prefix "$folder" --loglevel=error --ignore-scripts --no-audit --no-fund "$package@latest" >&2 || return
      ln -sfn node_modules/.bin "$folder/bin"
      node -p 'require(process.argv[1]).version' "$folder/node_modules/$package/package.json"
      ;;
    pypi)
      # The system's Python, since the user nobody cannot read one that lives in root's home.
      [ -d "$folder/bin" ] || /usr/bin/python3 -m venv "$folder" || return
      "$folder/bin/pip" install --quiet --upgrade --only-binary :all: --disable-pip-version-check "$package" >&2 || return
      "$folder/bin/pip" show "$package" | sed -n 's/^Version: //p'
      ;;
    *) echo "unknown registry: $registry" >&2; return 2 ;;
  esac
}
