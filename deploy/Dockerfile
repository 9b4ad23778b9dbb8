# Build from the repository's root: docker build -f deploy/Dockerfile -t thumbwright .
FROM node:24-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm install --global pnpm@12.30.1 && pnpm install --frozen-lockfile && pnpm tarballs
WORKDIR /opt/thumbwright
RUN npm install --no-audit --no-fund /source/tarballs/*.tgz

FROM node:24-bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends adb \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node /data
COPY --from=build /opt/thumbwright/node_modules /opt/thumbwright/node_modules
# adb keeps its key under HOME, and a phone has to be authorised again if that is lost.
ENV PATH=/opt/thumbwright/node_modules/.bin:$PATH HOME=/data THUMBWRIGHT_HOME=/data/thumbwright
USER node
VOLUME /data
EXPOSE 7420
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:7420/healthz').then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["thumbwright-http", "--host", "0.0.0.0"]
