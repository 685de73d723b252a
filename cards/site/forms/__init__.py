"""What the forms share. The rule fields come from the engine's declaration of the options."""
