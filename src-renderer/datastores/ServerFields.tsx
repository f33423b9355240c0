import { TextInput } from '@mantine/core';
import { tlsModes, type Connection } from '@shared/datastores/datastore';
import { FieldRow } from '../components/FormDialog';
import { Select } from '../components/Select';
import { useAnswer } from '../state/answers';
import { AuthorityField } from './AuthorityField';
import { WholeNumber } from './WholeNumber';

type Server = Extract<Connection, { kind: 'postgres' }>;

export const blankServer: Server = { kind: 'postgres', host: '', port: 5432, database: '', user: '', schema: 'public' };

const isChecked = (tls: Server['tls'] = 'verify') => tls === 'verify';

interface Props {
  server: Server;
  password: string;
  hasPassword?: boolean;
  onServer: (server: Server) => void;
  onPassword: (password: string) => void;
}

export function ServerFields({ server, password, hasPassword, onServer, onPassword }: Props) {
  const keychain = useAnswer('datastores.abilities', {}).value?.keychain ?? true;
  const change = (part: Partial<Server>) => onServer({ ...server, ...part });
  const inVariable = server.passwordVariable !== undefined;
  const text = (field: 'host' | 'database' | 'schema' | 'user' | 'passwordVariable', label: string) => (
    <TextInput
      flex={1}
      label={label}
      required
      value={server[field]}
      onChange={(event) => change({ [field]: event.currentTarget.value })}
    />
  );
  return (
    <>
      <FieldRow>
        {text('host', 'Host')}
        <WholeNumber label="Port" max={65_535} value={server.port} onChange={(port) => change({ port })} />
      </FieldRow>
      <FieldRow>
        {text('database', 'Database')}
        {text('schema', 'Schema')}
        {text('user', 'User')}
      </FieldRow>
      <FieldRow>
        <Select
          flex={1}
          label="Password is"
          value={inVariable ? 'variable' : 'own'}
          options={{ own: keychain ? 'Kept in the keychain' : 'Not needed', variable: 'In an environment variable' }}
          onChange={() => change({ passwordVariable: inVariable ? undefined : '' })}
        />
        {inVariable ? (
          text('passwordVariable', 'Variable')
        ) : keychain ? (
          <TextInput
            flex={1}
            type="password"
            label="Password"
            autoComplete="off"
            placeholder={hasPassword ? 'Kept while the server is the same' : 'Blank if none is needed'}
            value={password}
            onChange={(event) => onPassword(event.currentTarget.value)}
          />
        ) : (
          <p className="small" style={{ flex: 1 }}>
            There is no keychain here, so a password must be in a variable.
          </p>
        )}
      </FieldRow>
      <Select
        label="Encryption"
        value={server.tls ?? ''}
        options={{ '': 'Encrypted and checked, unless the server is this computer', ...tlsModes }}
        onChange={(value) => {
          const tls = value || undefined;
          change({ tls, caCertificate: isChecked(tls) ? server.caCertificate : undefined });
        }}
      />
      {isChecked(server.tls) && (
        <AuthorityField
          value={server.caCertificate}
          onChange={(caCertificate) => change({ caCertificate, tls: caCertificate ? 'verify' : server.tls })}
        />
      )}
    </>
  );
}
