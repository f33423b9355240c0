import { expect } from 'vitest';

export const patients = [
  'id,first_name,last_name,email,phone1,age,spending_score,billed,paid,quote',
  '1,Zoë,Adler,Zoe@Example.com,(415) 555-2671,20,10,100,100,100',
  '2,Ben,Brandt,ben@example.com,415.555.2672,22,12,200,150,200',
  '3,Cy,Cole,not an address,4155552673,60,90,300,300,250',
  '4,Ben,Diaz,,(415) 555-2674,62,88,400,400,400',
  '4,Ben,Diaz,,(415) 555-2674,62,88,400,400,400',
  '',
].join('\n');

/** The steps that scripts take with /api/v1. */
export function scripting(api) {
  const v1 = (method, path, request) => api.send(method, `/api/v1${path}`, request);
  const chunk = (query, body, request) =>
    v1('POST', `/valet/upload?${new URLSearchParams(query)}`, { body, ...request });
  async function upload(body = patients, query = {}) {
    const answer = await chunk({ dataset: 'patients.csv', ...query }, body);
    expect(answer.body).toMatchObject({ code: 201 });
    return answer.body.message;
  }
  const status = async (id, operation) => (await v1('GET', `/valet/${id}/status/${operation}`)).body.response?.job;
  const cells = async (id) => (await api.page({ id })).rows.map((row) => row.cells);
  return { v1, chunk, upload, status, cells };
}
