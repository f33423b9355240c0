import { Button, FileButton, Textarea } from '@mantine/core';
import { FieldRow } from '../components/FormDialog';
import { notifyFailure } from '../components/notify';

interface Props {
  value: string | undefined;
  onChange: (value: string | undefined) => void;
}

/** The certificate of a private authority, pasted or read from a file. */
export function AuthorityField({ value = '', onChange }: Props) {
  const change = (text: string) => onChange(text || undefined);
  return (
    <FieldRow>
      <Textarea
        flex={1}
        rows={2}
        label="CA certificate"
        description="Optional. For a server whose certificate is from a private authority."
        placeholder="-----BEGIN CERTIFICATE-----"
        value={value}
        onChange={(event) => change(event.currentTarget.value)}
      />
      <FileButton
        accept=".pem,.crt,.cer"
        inputProps={{ 'aria-label': 'Certificate file' }}
        onChange={(file) => void file?.text().then(change, notifyFailure)}
      >
        {(props) => <Button {...props}>Choose…</Button>}
      </FileButton>
    </FieldRow>
  );
}
