module example.org/firstrelease

go 1.26.0
