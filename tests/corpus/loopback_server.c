// A web server on 127.0.0.1 for the download tests. It prints its port, and serves one file in the
// way that the first part of each path asks for. It ends by itself after a minute.
#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static char body[1 << 16];
static int body_size;

static int asks_for(const char *path, const char *way) {
    return strncmp(path, way, strlen(way)) == 0;
}

static void answer(int client, const char *path) {
    static const char sized[] = "HTTP/1.0 200 OK\r\nContent-Length: %d\r\n\r\n%.*s";
    static const char moved[] = "HTTP/1.0 302 Found\r\nLocation: %s%s\r\n\r\n";
    if (asks_for(path, "/good/"))
        dprintf(client, sized, body_size, body_size, body);
    else if (asks_for(path, "/cut/"))
        dprintf(client, sized, body_size, body_size / 2, body);
    else if (asks_for(path, "/cut-unsized/"))
        dprintf(client, "HTTP/1.0 200 OK\r\n\r\n%.*s", body_size / 2, body);
    else if (asks_for(path, "/wrong/"))
        dprintf(client, sized, body_size - 1, body_size - 1, body + 1);
    else if (asks_for(path, "/redirect/"))
        dprintf(client, moved, "/good", path + strlen("/redirect"));
    else if (asks_for(path, "/loop/"))
        dprintf(client, moved, "", path);
    else if (asks_for(path, "/endless/"))
        for (dprintf(client, "HTTP/1.0 200 OK\r\n\r\n"); write(client, body, sizeof body) > 0;)
            continue;
    else
        dprintf(client, "HTTP/1.0 404 Not Found\r\n\r\nnothing here");
}

int main(int count, char **words) {
    FILE *file = count == 2 ? fopen(words[1], "rb") : NULL;
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int server = socket(AF_INET, SOCK_STREAM, 0);
    if (!file || bind(server, (struct sockaddr *)&address, size) != 0 || listen(server, 4) != 0 ||
        getsockname(server, (struct sockaddr *)&address, &size) != 0)
        return 1;
    body_size = (int)fread(body, 1, sizeof body, file);
    signal(SIGPIPE, SIG_IGN);
    alarm(60);
    dprintf(STDOUT_FILENO, "%d\n", ntohs(address.sin_port));
    for (int client; (client = accept(server, NULL, NULL)) >= 0; close(client)) {
        char request[4096] = "", path[1024] = "";
        if (read(client, request, sizeof request - 1) <= 0 ||
            sscanf(request, "GET %1023s", path) != 1)
            continue;
        dprintf(STDERR_FILENO, "%s\n", path);
        answer(client, path);
    }
    return 1;
}
