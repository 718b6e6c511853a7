"""The method: codes, nets, decoders, searches and the two estimators."""
