{# The service worker. It only reads: js/install.js fills the cache, from what a page already has. #}
const RELEASE = "{{ release }}";
const SIGNING = ["{% url 'sign_in' %}", "{% url 'sign_out' %}"];
const PATIENCE = 3000;

const open = () => caches.open(RELEASE);
const games = async () => (await (await open()).keys()).filter(({ url }) => !url.includes(RELEASE));
const drop = async (request) => (await open()).delete(request);
const kept = async (request) => (await open()).match(request, { ignoreVary: true });

{# The server's answer if it comes in time. Else a copy, if there is one. #}
async function page(request, home) {
  const latest = home && (await games()).pop();
  const copy = latest ? Response.redirect(latest.url) : await kept(request);
  const fresh = fetch(request);
  if (!copy) return fresh;
  const late = new Promise((done) => setTimeout(done, PATIENCE));
  const reply = await Promise.race([fresh, late]).catch(() => {});
  if (!reply || reply.status >= 500) return copy;
  if (reply.status >= 400) await drop(request);
  return reply;
}

oninstall = () => skipWaiting();
onactivate = (event) => {
  const clear = (names) => Promise.all(names.map((name) => name === RELEASE || caches.delete(name)));
  event.waitUntil(caches.keys().then(clear).then(() => clients.claim()));
};
{# Static files keep their address while they are being edited. #}{% if not debug %}
onfetch = (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.method !== "GET") {
    {# A copy shows the controls of whoever was signed in. #}
    if (SIGNING.includes(path)) event.waitUntil(games().then((all) => Promise.all(all.map(drop))));
  } else if (path.startsWith(RELEASE)) {
    event.respondWith(kept(request).then((file) => file ?? fetch(request)));
  } else if (request.mode === "navigate" && /^\/(g\/\w+\/)?$/.test(path)) {
    event.respondWith(page(request, path === "/"));
  }
};
{% endif %}
