std = "lua54"
read_globals = {"golly"}
max_line_length = 100
files["packaging/manual"] = {read_globals = {"pandoc"}}
