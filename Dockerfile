# Building the wheel builds the console into it, which takes Node.js.
FROM node:26-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends python3-venv
WORKDIR /source
COPY . .
# The wheel is pure Python, so Debian's older interpreter can pack it.
RUN python3 -m venv /tools \
    && /tools/bin/pip wheel --no-deps --ignore-requires-python --wheel-dir /wheels .

FROM python:3.15-slim
RUN --mount=from=build,source=/wheels,target=/wheels pip install --no-cache-dir /wheels/*.whl
RUN useradd --system waypost && install -d -o waypost -m 700 /data
USER waypost
ENV WAYPOST_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["waypost"]
CMD ["serve", "--host", "0.0.0.0"]
