// A typed client that plays a game by the hints, and imports its record again. Beside it, run:
//   npm install openapi-fetch
//   npx openapi-typescript http://127.0.0.1:8080/openapi.json -o doudizhu.d.ts
import createClient from 'openapi-fetch';
import type { components, paths } from './doudizhu.js';

type Schemas = components['schemas'];

/** Returns an answer's body, or throws its problem. */
function ok<T>({ data, error }: { data?: T; error?: Schemas['Problem'] }): T {
  if (data === undefined) throw new Error(`${error?.reason}: ${error?.detail}`);
  return data;
}

export async function play(baseUrl: string): Promise<string> {
  const api = createClient<paths>({ baseUrl });
  const own = ok(await api.POST('/api/v1/games', { body: { rules: 'one-deck' } }));
  console.log(`all ${own.tokens.length} seats of ${own.id} are yours`);

  const straights: Schemas['Cards'][] = ['34567', [0, 4, 8, 12, 16], ['3', '4', '5', '6', '7']];
  for (const cards of straights) {
    console.log(ok(await api.POST('/api/v1/hands/validate', { body: { rules: 'one-deck', cards } })).play?.kind);
  }

  const seats: Schemas['SeatChoice'][] = [{ bot: 'easy' }, { name: 'Ann' }, { bot: 'easy' }];
  const game = ok(await api.POST('/api/v1/games', { body: { rules: 'one-deck', seed: 42, seats } }));
  const path = { id: game.id };
  const asAnn = { headers: { Authorization: `Bearer ${game.tokens[1]}` }, params: { path, query: { until: 'my_turn', wait: 60 } } } as const;
  let view = ok(await api.GET('/api/v1/games/{id}', asAnn));
  while (view.phase !== 'finished') {
    const hints = ok(await api.GET('/api/v1/games/{id}/hint', { ...asAnn, params: { path } }));
    view = ok(await api.POST('/api/v1/games/{id}/moves', { ...asAnn, body: hints.data[0] }));
  }

  const text = ok(await api.GET('/api/v1/replays/{id}', { params: { path, query: { format: 'text' } }, parseAs: 'text' }));
  const record = ok(await api.POST('/api/v1/replays', { body: text, bodySerializer: (body) => body }));
  return record.result.reason;
}
