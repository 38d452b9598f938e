cd src && A=$(a 'x') timeout 5 a "b $A `c`" 2>&1 | xargs -n 1 b c; for i in 1; do (a <<'E'
é
E
) & done; if [[ a ]]; then case a in b) f() { a $((1)) <(b); };; esac; fi
