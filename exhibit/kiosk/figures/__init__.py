"""Pictures that several screens share: the board, the map, the charts."""
