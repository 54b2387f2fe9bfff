FROM node:22-bookworm AS build
WORKDIR /source
COPY . .
# `npm ci` builds the product. The tarball then says which files belong to it.
# npm 10 packs with `prepare` even under --ignore-scripts, and by then the build tools are gone.
RUN npm ci && npm prune --omit=dev --ignore-scripts && npm pkg delete scripts.prepare \
  && mkdir /product && npm pack --ignore-scripts --pack-destination /product \
  && tar -xzf /product/driftsift-*.tgz -C /product --strip-components=1 && rm /product/driftsift-*.tgz \
  && rm -rf node_modules/@driftsift && mv node_modules /product/

FROM node:22-bookworm-slim
COPY --from=build /product /opt/driftsift
RUN ln -s /opt/driftsift/dist/cli.js /usr/local/bin/driftsift && install -d -o node -g node -m 700 /data
USER node
ENV NODE_ENV=production HOST=0.0.0.0 PORT=8420 DRIFTSIFT_DATA_DIR=/data
VOLUME /data
EXPOSE 8420
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/readyz`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["driftsift"]
CMD ["serve"]
