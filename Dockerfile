# docker build -t silica-core .
# docker run -i --rm -v "$PWD":/project -v silica-state:/state silica-core search "your question"

FROM debian:12 AS build
COPY . /source
RUN /source/scripts/release linux-x64

FROM debian:12-slim
COPY --from=build /source/build/packages/*.deb /packages/
RUN apt-get update && apt-get install -y /packages/*.deb && rm -rf /packages /var/lib/apt/lists/*
RUN mkdir -m 1777 /state
ENV SILICA_HOME=/state HF_HOME=/state/models
WORKDIR /project
ENTRYPOINT ["silica-core"]
CMD ["mcp"]
