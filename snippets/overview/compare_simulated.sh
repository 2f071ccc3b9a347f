ffd compare > report.txt
head -n 19 report.txt
