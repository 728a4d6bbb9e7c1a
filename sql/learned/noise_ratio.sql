-- The density of a pair's residual, looked up by its bin, over the density of the released value.
SELECT
    ({{ shape }})[(least(sqrt(abs({{ gap }}) * {{ to_bins }}), {{ n_bins - 0.5 }}::DOUBLE) + 0.500001::DOUBLE)::BIGINT]
    * ({{ weight }} * {{ room }})
