.PHONY: lake

lake:
	npm --prefix ../.. run lake
