judge() {  # show the message, and expect exit status 2
  { ffd evaluate "$@" --score score 2>&1 || test $? = 2; } | fold -s -w 76
}

printf 'fraud,score\n1,0.9\n,0.7\n0,0.2\n' > gap.csv
judge gap.csv --label fraud
judge gap.csv --label froud

printf 'fraud;score;amount\n1;1;1.250\n0;0;80\n' > points.csv
judge points.csv --label fraud --amount amount
