sudo -u me env A=1 git -C .. commit -m "a" && sed -n -e 's/a/b/w d' d; find . -name '*.rs' -exec cat {} + >> ~/d | grep -rf d ../*
