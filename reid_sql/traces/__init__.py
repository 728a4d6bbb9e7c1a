"""Unicity of location traces (de Montjoye et al. 2013 and 2015)."""
