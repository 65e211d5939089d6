"""Problems, marks and standings, turned into what pages and the terminal show."""
