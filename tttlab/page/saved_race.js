mount(panel)(data);
