# .ci/try_install.py follows these steps without a container, and runs the last two lines.
FROM python:3.13-slim
COPY . /source
RUN pip install --no-cache-dir /source \
    && useradd --uid 10001 spades \
    && install --directory --owner spades --mode 700 /data
USER spades
ENV SPADES_DATA_DIR=/data PORT=8000
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['PORT'])); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
CMD ["spadesleague", "serve"]
