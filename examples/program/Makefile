CFLAGS = -O2 -g -Wall

routes: main.o routes.o
	$(CC) $(CFLAGS) -o $@ $^

main.o routes.o: routes.h
