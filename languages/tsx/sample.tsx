export const Row = ({ id }: Props) => <Cell<Id> id={id} />;
