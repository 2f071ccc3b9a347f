WITH transactions (is_fraud, score) AS (
  VALUES (1, 0.9), (1, 0.5), (1, 0.2),
         (0, 0.8), (0, 0.7), (0, 0.5),
         (0, 0.4), (0, 0.3), (0, 0.1), (0, 0.1),
         (NULL, 0.6)  -- no label yet
)
SELECT
  COUNT(CASE WHEN is_fraud = 1 AND score >= 0.5 THEN 1 END) AS tp,
  COUNT(CASE WHEN is_fraud = 0 AND score >= 0.5 THEN 1 END) AS fp,
  COUNT(CASE WHEN is_fraud = 1 AND score <  0.5 THEN 1 END) AS fn,
  COUNT(CASE WHEN is_fraud = 0 AND score <  0.5 THEN 1 END) AS tn,
  COUNT(CASE WHEN is_fraud IS NULL OR score IS NULL THEN 1 END) AS left_out
FROM transactions;
