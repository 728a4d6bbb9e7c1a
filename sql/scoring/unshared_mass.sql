-- The distance between two histograms, from their masses and what their shared bars have in common.
-- It holds for both metrics: abs(p - q) = p + q - 2 min(p, q), and (p - q)^2 = p^2 + q^2 - 2pq.
SELECT greatest({{ raw }} + {{ anon }} - 2 * {{ shared }}, 0)
