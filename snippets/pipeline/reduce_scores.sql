-- A stand-in for your table.
CREATE TEMPORARY VIEW scored AS
SELECT * FROM (VALUES
    (0, 0.1, 12.50), (0, 0.1, 80.00), (0, 0.1, 7.20), (1, 0.1, 45.00),
    (0, 0.9, 19.99), (1, 0.9, 310.00), (1, 0.9, 125.40)
) AS t (is_fraud, score, amount);

SELECT is_fraud, score, COUNT(*) AS transactions,
       SUM(CAST(amount AS DECIMAL(18, 2))) AS amount
FROM scored
GROUP BY is_fraud, score
ORDER BY score DESC, is_fraud;
