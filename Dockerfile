# Any Debian image with Python 3.11 or later, and its venv module, will do.
ARG BASE=python:3.13-slim
FROM $BASE

ENV PATH=/opt/war/bin:$PATH WAR_DATA_DIR=/data NUMBA_CACHE_DIR=/data/cache

# The slim image has no bytecode for Python's own modules, and the site's user could not save any,
# so every worker would be slow to start. The user's number is fixed, since it owns the volume.
RUN python3 -m compileall -q -x '/(tests?|site-packages)/' \
        "$(python3 -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')" \
    && useradd --uid 10001 --user-group --home-dir /data --no-create-home war \
    && install -d -o war -g war -m 700 /data

COPY . /usr/src/war
RUN python3 -m venv /opt/war && pip install --no-cache-dir "/usr/src/war[postgres]"

USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000

# /healthz is never redirected to HTTPS, and 127.0.0.1 is always an allowed host.
HEALTHCHECK --interval=15s --timeout=30s --start-period=5m \
    CMD ["python", "-c", "import urllib.request as web; web.build_opener(web.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]

# The simulator is compiled before `war serve` opens its port, unless the volume has it already.
# A copy made during the build would suit only the builder's processor, and in an upgrade the
# compiler would need its memory while the old site still runs.
ENTRYPOINT ["sh", "-c", "if [ \"$2\" = serve ]; then python -c 'from cards.simulation.execution.engines import KERNEL; KERNEL.load()'; fi; exec \"$@\"", "sh"]
CMD ["war", "serve", "--host", "0.0.0.0"]
