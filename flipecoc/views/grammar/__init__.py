"""What a chart is: layers, axes and colours, as plain data."""
