FROM node:24-slim AS build
WORKDIR /app
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:24-slim
ENV NODE_ENV=production BACCARAT_DATA=/data
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN install -d -o node -g node /data
# So that the store outlives the container.
VOLUME /data
USER node
EXPOSE 3000
ENTRYPOINT ["node", "dist/node/launch.js"]
CMD ["serve", "--host", "0.0.0.0"]
