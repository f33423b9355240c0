/** The events of a stream, one at a time: `{ event, data }`, and `undefined` once it has ended. */
export function eventsOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let [blocks, rest] = [[], ''];
  async function next() {
    while (blocks.length === 0) {
      const { done, value } = await reader.read();
      if (done) return undefined;
      blocks = (rest + value).split('\n\n');
      rest = blocks.pop();
      blocks = blocks.filter((block) => !block.startsWith(':'));
    }
    const [, event = 'message', data] = /^(?:event: (\w+)\n)?data: (.*)$/s.exec(blocks.shift());
    return { event, data };
  }
  /** The reason that the next event gives for ending the stream. */
  async function ending() {
    const { event, data } = await next();
    return event === 'end' && (await next()) === undefined ? JSON.parse(data).reason : `${event}: ${data}`;
  }
  return { next, ending, record: async () => JSON.parse((await next()).data), close: () => reader.cancel() };
}

export const contacts = {
  schema: [
    { name: 'id', type: 'int64' },
    { name: 'email', type: 'string' },
  ],
  steps: [{ rule: 'cleanse_email', fields: ['email'] }],
  requestIdField: 'id',
};

/** The steps that tests take with the pipelines of a server from `useServer`. */
export function piping(api) {
  let count = 0;
  const create = (definition = {}) =>
    api.send('POST', '/api/pipelines', { json: { name: `pipeline-${++count}`, ...contacts, ...definition } });
  async function run(definition) {
    const { status, body } = await create(definition);
    if (status !== 201) throw new Error(body.message);
    await api.send('POST', `/api/pipelines/${body.id}/start`);
    return body.name;
  }
  /** A string is sent as it is. */
  const post = (name, records, query = '', options = {}) =>
    api.send('POST', `/channel/v1/${name}/data${query}`, {
      [typeof records === 'string' ? 'body' : 'json']: records,
      ...options,
    });
  const listen = async (name, options) => eventsOf(await api.open('GET', `/channel/v1/${name}/data`, options));
  const get = async (name) => (await api.send('GET', `/api/pipelines/${name}`)).body;
  return { create, run, post, listen, get };
}
