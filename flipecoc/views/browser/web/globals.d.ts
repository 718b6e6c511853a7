// The scripts in this folder are joined, in the order of their names, into one module: see ../player.py.
declare var Plotly: any;
