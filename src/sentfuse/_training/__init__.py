"""Learning a model's weights from instances with references."""
