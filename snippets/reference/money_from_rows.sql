WITH transactions (is_fraud, alert, amount) AS (
  VALUES (1, 1, 20), (1, 1, 30), (1, 1, 150), (1, 0, 800),
         (0, 1, 60), (0, 1, 240), (0, 0, 50), (0, 0, 50)
), totals AS (
  SELECT SUM(amount * is_fraud * alert) AS caught,
         SUM(amount * is_fraud) AS all_fraud,
         10 * SUM(alert) AS reviews
  FROM transactions
)
SELECT 1e0 * caught / NULLIF(all_fraud, 0) AS share_caught,
       all_fraud - caught + reviews AS cost,
       caught - reviews AS net_saving
FROM totals;
