# cgrade with one compiler and one Valgrind, which stay as they are for as long as you keep the
# image. It also runs cgrade on macOS and Windows. See docs/installing.md.
#
#   podman build -t cgrade:autumn .
#   podman run --rm -v "$PWD:/work" cgrade:autumn check 2048.c

FROM debian:13 AS build
RUN apt-get update && apt-get install -y --no-install-recommends make
COPY . /source
RUN make -C /source cross deb BUILD=/build

FROM debian:13
COPY --from=build /build/cgrade_*.deb /tmp/
RUN apt-get update && apt-get install -y --no-install-recommends /tmp/cgrade_*.deb git \
    && rm -rf /tmp/cgrade_*.deb /var/lib/apt/lists/*
COPY .make/container-entry.sh /usr/local/lib/
WORKDIR /work
ENTRYPOINT ["sh", "/usr/local/lib/container-entry.sh"]
CMD ["--help"]
