# cgrade with one compiler and one Valgrind, which stay as they are for as long as you keep the
# image. It also runs cgrade on macOS and Windows. This file is untried; see docs/installing.md.
#
#   podman build -t cgrade:autumn .
#   podman run --rm -v "$PWD:/work" cgrade:autumn check 2048.c

FROM debian:13 AS build
RUN apt-get update && apt-get install -y --no-install-recommends make
COPY . /source
RUN make -C /source deb BUILD=/build

FROM debian:13
COPY --from=build /build/cgrade_*.deb /tmp/
RUN apt-get update && apt-get install -y --no-install-recommends /tmp/cgrade_*.deb git \
    && rm -rf /tmp/cgrade_*.deb /var/lib/apt/lists/*
WORKDIR /work
ENTRYPOINT ["cgrade"]
CMD ["--help"]
