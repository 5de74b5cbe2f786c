it.only("adds up", () => expect(1 + 2).toBe(3));
it("is empty at first", () => expect([]).toHaveLength(0));
